# Settings for the example specs in e2e/. No model is named, so nothing leaves the machine. See docs/settings.md.
environments:
  local:
    writes: true
    users:
      customer: { username: customer@example.test, password: customer-demo-pass }
      admin: { username: admin@example.test, password: admin-demo-pass }
      robot: { headers: { Authorization: Bearer admin-demo-token } }

# What each plain-word step resolved to. Written by intentwright; commit it.
version: 1
steps:
  the Total shows "$47.00":
    - page: /cart
      flows: ntfp
      target:
        locator: "getByText('Total', { exact: true }).locator('xpath=following-sibling::dd[1]')"
        role: text
        name: Total
        between: 92itd2rd
        rivals: 2cuh2pmd4kbw8a2l8iek92itbxvcd2rde64jfnt5ha57j30kjfhmk32llh35m9kjmdt9mguwoaw5toy7vxp1yx01

# What each plain-word step resolved to. Written by intentwright; commit it.
version: 1
steps:
  check Gift wrap:
    - page: /checkout
      flows: sdh8
      target:
        locator: "getByRole('checkbox', { name: 'Gift wrap', exact: true })"
        role: checkbox
        name: Gift wrap
        place: section xp1 kh2 241
        between: --------
  click Add to cart in the {product} card:
    - page: /
      flows: ntfp
      target:
        locator: "getByRole('listitem').filter({ has: getByRole('heading', { name: '{product}', exact: true }) }).getByRole('button', { name: 'Add to cart', exact: true })"
        role: button
        name: Add to cart
        between: bxvc4xh7
        rivals: 0lf12cuh4kbw4xh76xxj75hsasoibxvcccrfe64jha57jvzdk32lmdt9mq4xtoy7wk32
  click Cart:
    - page: /
      flows: i7yi
      target:
        locator: "getByRole('link', { name: /(?<![\\w-])Cart(?![\\w-])/i })"
        role: link
        name: Cart
        place: section hzc
        between: 4kbwr77s
        rivals: 0lf12cuh4kbw4xh76xxj75hsasoibxvcccrfe64jjvzdk32lmdt9mq4xr77swk32
  click Checkout:
    - page: /cart
      flows: e1hj
      target:
        locator: "getByRole('link', { name: 'Checkout', exact: true })"
        role: link
        name: Checkout
        place: section 9ar
        between: 8a2l2cuh
        rivals: 2cuh4kbw8a2lbxvce64jk32lr77stoy7
  click Place order:
    - page: /checkout
      flows: eb19
      target:
        locator: "getByRole('button', { name: 'Place order', exact: true })"
        role: button
        name: Place order
        place: section xp1 kh2 241
        between: 5gjb2cuh
        rivals: 26ou2a5y2cuh4kbw5gjb6j8mam2fe64jk32lr77ssssxtoy7
  click Remove in the row for {product}:
    - page: /cart
      flows: i7yi
      target:
        locator: "getByRole('row').filter({ has: getByText('{product}', { exact: true }) }).getByRole('button', { name: 'Remove', exact: true })"
        role: button
        name: Remove
        anchor: whole 8iek
        between: 0lf1mdt9
        rivals: 0lf12cuh4kbw8a2lbxvcd2rde64jha57k32lmdt9toy7
  click the Sign in button:
    - page: /login
      flows: sis1
      target:
        locator: "getByRole('button', { name: 'Sign in', exact: true })"
        role: button
        name: Sign in
        place: page
        twins: vc4w
        between: by1k2cuh
        rivals: 2cuh4kbwby1ke64jha57k32lq213toy7
  fill Email with {email}:
    - page: /login
      flows: ntfp
      target:
        locator: "getByRole('textbox', { name: 'Email', exact: true })"
        role: textbox
        name: Email
        place: page
        between: ----by1k
        rivals: by1k
  fill Full name with "Casey Reed":
    - page: /checkout
      flows: 608x
      target:
        locator: "getByRole('textbox', { name: 'Full name', exact: true })"
        role: textbox
        name: Full name
        place: section xp1 kh2 241
        between: ----2a5y
        rivals: 26ou2a5y6j8m
  fill Password with {password}:
    - page: /login
      flows: xgqw
      target:
        locator: "getByLabel('Password', { exact: true })"
        role: password
        name: Password
        place: page
        between: q213----
        rivals: q213
  fill Postcode with "M5V 2T6":
    - page: /checkout
      flows: dqcn
      target:
        locator: "getByRole('textbox', { name: 'Postcode', exact: true })"
        role: textbox
        name: Postcode
        place: section xp1 kh2 241
        between: 2a5y26ou
        rivals: 26ou2a5yam2f
  fill Street address with "12 Harbour Street":
    - page: /checkout
      flows: we0c
      target:
        locator: "getByRole('textbox', { name: 'Street address', exact: true })"
        role: textbox
        name: Street address
        place: section xp1 kh2 241
        between: am2f6j8m
        rivals: 26ou6j8mam2f
  select Canada in Country:
    - page: /checkout
      flows: kaub
      target:
        locator: "getByRole('combobox', { name: 'Country', exact: true })"
        role: combobox
        name: Country
        place: section xp1 kh2 241
        native: true
        between: 6j8m26ou
        rivals: 26ou2a5y6j8m73pwam2fr77s
  type {card} into Card number:
    - page: /checkout
      flows: ds6u
      target:
        locator: "getByRole('textbox', { name: 'Card number', exact: true })"
        role: textbox
        name: Card number
        place: section xp1 kh2 241
        between: 6j8m----
        rivals: 2a5y6j8mam2f

# What each plain-word step resolved to. Written by intentwright; commit it.
version: 1
steps:
  click Add to cart:
    - page: /products/noodle-bowl
      flows: ktb7
      target:
        locator: "getByRole('button', { name: 'Add to cart', exact: true })"
        role: button
        name: Add to cart
        place: page
        between: mguw2cuh
        rivals: 2cuh4kbwe64jha57k32lmguwtoy7
  click Delivery and returns:
    - page: /
      flows: ntfp
      target:
        locator: "getByRole('link', { name: 'Delivery and returns', exact: true })"
        role: link
        name: Delivery and returns
        place: page
        between: 75hs----
        rivals: 0lf14kbw4xh76xxj75hsasoibxvcccrfe64jha57jvzdk32lmdt9mq4xtoy7wk32
  click Noodle Bowl:
    - page: /
      flows: ntfp
      target:
        locator: "getByRole('link', { name: 'Noodle Bowl', exact: true })"
        role: link
        name: Noodle Bowl
        place: page
        between: 6xxj6xxj
        rivals: 0lf12cuh4kbw4xh76xxj75hsbxvcccrfe64jha57jvzdk32lmdt9mq4xtoy7wk32
  select 3 in Quantity:
    - page: /products/noodle-bowl
      flows: xiry
      target:
        locator: "getByRole('combobox', { name: 'Quantity', exact: true })"
        role: combobox
        name: Quantity
        place: page
        native: true
        between: ----6xxj
        rivals: 6xxj
  the Products list has 2 items:
    - page: /
      flows: mpwa
      target:
        locator: "getByRole('list', { name: 'Products', exact: true })"
        role: list
        name: Products
        edge: true
        between: --------
  the Search field:
    - page: /
      flows: ntfp
      target:
        locator: "getByRole('searchbox', { name: /(?<![\\w-])Search(?![\\w-])/i })"
        role: searchbox
        name: Search
        between: pqzzjvzd
        rivals: 0lf12cuh4kbw4xh76xxj75hs88bbasoibxvcccrfe64jha57hvc6j30kjvzdk32llh35mdt9oaw5pqzzs346toy7wk32
  the cart shows "3 items":
    - page: /products/noodle-bowl
      flows: tw5t
      target:
        locator: "getByRole('link', { name: /^\\s*Cart(?![a-z])/i })"
        role: link
        name: Cart
        captioned: true
        between: 4kbwha57
        rivals: 2cuh4cn14kbw6xxje64jha57hvc6j30kk32llh35mguwoaw5pqzzq38nrv9k
  type "mug" into the Search field:
    - page: /
      flows: a4ic
      target:
        locator: "getByRole('searchbox', { name: /(?<![\\w-])Search(?![\\w-])/i })"
        role: searchbox
        name: Search
        place: page
        between: --------

# What each plain-word step resolved to. Written by intentwright; commit it.
version: 1
steps:
  Full name has the value "Casey Reed":
    - page: /checkout
      flows: i7yi
      target:
        locator: "getByRole('textbox', { name: 'Full name', exact: true })"
        role: textbox
        name: Full name
        between: 4cn14cn1
        rivals: 26ou2a5y2cuh2pmd3cot4b9q4cn14kbw5gjb5nq46j8m73pw92ite64jgm19j30kk32llh35m9kjoaw5r77ssssxtoy7vxp1
  Gift wrap is checked:
    - page: /checkout
      flows: 1fj7
      target:
        locator: "getByRole('checkbox', { name: 'Gift wrap', exact: true })"
        role: checkbox
        name: Gift wrap
        place: section xp1 kh2 241
        between: --------
  the Amount cell in the row for {product}:
    - page: /cart
      flows: odkr
      target:
        locator: "getByRole('row').filter({ has: getByText('{product}', { exact: true }) }).locator(':scope > :nth-child(4)').describe('Amount')"
        role: cell
        name: Amount
        anchor: whole 8iek
        between: mguw8a2l
        rivals: 2cuh2pmd3cot4kbw8a2l8iek92itbxvcd2rde64jfnt5ha57j30kjfhmk32llh35m9kjmdt9mguwoaw5toy7vxp1yx01
  the Cart items table has 2 rows:
    - page: /cart
      flows: ntfp
      target:
        locator: "getByRole('table', { name: 'Cart items', exact: true })"
        role: table
        name: Cart items
        edge: true
        between: ----89ar
        rivals: 89arzj65
  the Delivery address section contains "Canada":
    - page: /orders/*
      flows: i7yi
      target:
        locator: "getByRole('region', { name: 'Delivery address', exact: true })"
        role: region
        name: Delivery address
        between: oaw5wywk
        rivals: 1gz72cuh2pmd3cot4kbw92ite64jhvc6j30kk32llh35m9kjoaw5pqzzq38nr77stoy7vxp1wywk
  the Total shows "$47.00":
    - page: /cart
      flows: 9ju9
      target:
        locator: "getByText('Total', { exact: true }).locator('xpath=following-sibling::dd[1]')"
        role: text
        name: Total
        between: 92itd2rd
        rivals: 2cuh2pmd4kbw8a2l8iek92itbxvcd2rde64jfnt5ha57j30kjfhmk32llh35m9kjmdt9mguwoaw5toy7vxp1yx01
  the cart shows "0 items":
    - page: /orders/*
      flows: 7s1w
      target:
        locator: "getByRole('link', { name: /^\\s*Cart(?![a-z])/i })"
        role: link
        name: Cart
        captioned: true
        between: 4kbwr77s
        rivals: 1gz72cuh2pmd3cot4kbw92ite64jhvc6j30kk32llh35m9kjoaw5pqzzq38nr77svxp1wywk

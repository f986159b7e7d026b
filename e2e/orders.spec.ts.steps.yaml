# What each plain-word step resolved to. Written by intentwright; commit it.
version: 1
steps:
  click Cancel in the row for Morgan Ito:
    - page: /orders
      flows: 7zjw
      target:
        locator: "getByRole('row').filter({ has: getByText('Morgan Ito', { exact: true }) }).getByRole('button', { name: 'Cancel', exact: true })"
        role: button
        name: Cancel
        anchor: whole jtp5
        between: q0rjw9f3
        rivals: 2cuh4kbw8xlne64jek2lk32lq0rjqejkr77stoy7w9f3
  click Cancel in the row for {order}:
    - page: /orders
      flows: nblo
      target:
        locator: "getByRole('row').filter({ has: getByText('{order}', { exact: true }) }).getByRole('button', { name: 'Cancel', exact: true })"
        role: button
        name: Cancel
        anchor: whole f79z
        between: w9f3w9f3
        rivals: 2cuh4kbwe64jek2lk32lqejkr77stoy7w9f3
  click Cancel order:
    - page: /orders
      scope: h0aj
      flows: yfly
      target:
        locator: "getByRole('button', { name: 'Cancel order', exact: true })"
        role: button
        name: Cancel order
        between: qejk2cuh
        rivals: 2cuh4kbw8xlne64jk32lqejkr77stoy7w9f3
  click Keep order in the dialog:
    - page: /orders
      flows: ldeg
      target:
        locator: "getByRole('dialog').getByRole('button', { name: 'Keep order', exact: true })"
        role: button
        name: Keep order
        between: w9f3ek2l
        rivals: 2cuh4kbw8xlne64jek2lk32lq0rjqejkr77stoy7w9f3
  click Mark shipped in the row for Jordan Blake:
    - page: /orders
      flows: 040k
      target:
        locator: "getByRole('row').filter({ has: getByText('Jordan Blake', { exact: true }) }).getByRole('button', { name: 'Mark shipped', exact: true })"
        role: button
        name: Mark shipped
        anchor: whole jtp5
        between: w9f38xln
        rivals: 2cuh4kbw8xlne64jek2lk32lq0rjqejkr77stoy7w9f3
  click Orders:
    - page: /
      flows: ntfp
      target:
        locator: "getByRole('link', { name: 'Orders', exact: true })"
        role: link
        name: Orders
        place: section hzc
        between: k32ltoy7
        rivals: 0lf12cuh4xh76xxj75hsasoibxvcccrfe64jjvzdk32lmdt9mq4xr77stoy7wk32
  the Orders table has 2 rows:
    - page: /orders
      flows: 040k
      target:
        locator: "getByRole('table', { name: 'Orders', exact: true })"
        role: table
        name: Orders
        edge: true
        between: --------
  the Status cell in the row for {order} shows "Cancelled":
    - page: /orders
      flows: 5puj
      target:
        locator: "getByRole('row').filter({ has: getByText('{order}', { exact: true }) }).locator(':scope > :nth-child(4)').describe('Status')"
        role: cell
        name: Status
        anchor: whole f79z
        between: 3cotw9f3
        rivals: 2cuh3cot4kbwe64jf79zf9muj30kjtp5k32llh35oaw5pedyq38nr77stoy7uhgvw9f3yx01
  the row for Jordan Blake shows "Shipped":
    - page: /orders
      flows: wyul
      target:
        locator: "getByRole('row').filter({ has: getByText('Jordan Blake', { exact: true }) })"
        role: row
        anchor: whole jtp5
        edge: true
        between: 8xlnjtp5
        rivals: 2cuh3cot4kbw8xlne64jek2lf79zf9muj30kjtp5k32llh35oaw5pedypqzzq0rjq38nqejkr77stoy7uhgvw9f3wywkyx01
  the row for Morgan Ito shows "Processing":
    - page: /orders
      flows: 1tmj
      target:
        locator: "getByRole('row').filter({ has: getByText('Morgan Ito', { exact: true }) })"
        role: row
        anchor: whole jtp5
        edge: true
        between: f9mujtp5
        rivals: 2cuh3cot4kbw8xlne64jek2lf79zf9muj30kjtp5k32llh35oaw5pedypqzzq0rjq38nqejkr77stoy7uhgvw9f3wywkyx01

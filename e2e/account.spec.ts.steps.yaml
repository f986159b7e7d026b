# What each plain-word step resolved to. Written by intentwright; commit it.
version: 1
steps:
  click Sign out:
    - page: /
      flows: i7yi
      target:
        locator: "getByRole('button', { name: 'Sign out', exact: true })"
        role: button
        name: Sign out
        place: section hzc
        between: toy7mq4x
        rivals: 0lf12cuh4kbw4xh76xxj75hsasoibxvcccrfe64jjvzdk32lmdt9mq4xtoy7wk32

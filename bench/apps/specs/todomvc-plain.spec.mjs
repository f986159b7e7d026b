// The steps of todomvc.spec.mjs with hand-written locators. It tells which implementations work at all.
import { expect, test } from '@playwright/test';
import { job, stayLocal } from './job.mjs';

test.beforeEach(stayLocal);

for (const name of job)
  test(name, async ({ page }) => {
    const response = await page.goto(`/examples/${name}/`, { waitUntil: 'networkidle' });
    expect(response.ok()).toBe(true);
    const field = page.getByPlaceholder('What needs to be done?');
    const todos = page.locator('#todo-list li').filter({ visible: true });
    const counter = page.locator('#todo-count');
    for (const todo of ['Buy milk', 'Walk the dog', 'Pay rent']) {
      await field.fill(todo);
      await field.press('Enter');
      await expect(todos.filter({ hasText: todo })).toBeVisible();
    }
    await expect(counter).toHaveText(/3\s*items\s*left/, { useInnerText: true });

    await todos.filter({ hasText: 'Walk the dog' }).getByRole('checkbox').click();
    await expect(counter).toHaveText(/2\s*items\s*left/, { useInnerText: true });

    // Some implementations have no filters.
    if (await page.locator('#filters').isVisible()) {
      test.info().annotations.push({ type: 'filters' });
      await page.getByRole('link', { name: 'Active', exact: true }).click();
      await expect(todos).toHaveText([/Buy milk|Pay rent/, /Buy milk|Pay rent/]);
      await page.getByRole('link', { name: 'Completed' }).click();
      await expect(todos).toHaveText([/Walk the dog/]);
      await page.getByRole('link', { name: 'All', exact: true }).click();
      await expect(todos).toHaveCount(3);
    }

    await todos.filter({ hasText: 'Pay rent' }).hover();
    await todos.filter({ hasText: 'Pay rent' }).locator('.destroy').click();
    await expect(todos).toHaveCount(2);
    await page.locator('#clear-completed').click();
    await expect(todos).toHaveText([/Buy milk/]);
    await expect(counter).toHaveText(/1\s*item\s*left/, { useInnerText: true });
  });

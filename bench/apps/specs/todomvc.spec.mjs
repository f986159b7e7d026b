import { expect, test } from 'intentwright';
import { job, stayLocal } from './job.mjs';

test.beforeEach(stayLocal);

for (const { name, filters } of job)
  test(name, async ({ page, intent }) => {
    await page.goto(`/examples/${name}/`, { waitUntil: 'networkidle' });
    for (const todo of ['Buy milk', 'Walk the dog', 'Pay rent']) {
      await intent('type {todo} into "What needs to be done?"', { todo });
      await intent('press Enter');
      await intent.expect('{todo} is shown', { todo });
    }
    await intent.expect('"3 items left" is shown');

    await intent('check the checkbox next to "Walk the dog"');
    await intent.expect('"2 items left" is shown');

    if (filters) {
      await intent('click Active');
      await intent.expect('"Walk the dog" is not shown');
      await intent('click the Completed link');
      await intent.expect('"Walk the dog" is shown');
      await intent.expect('"Buy milk" is not shown');
      await intent('click All');
      await intent.expect('"Buy milk" is shown');
    }

    await intent('hover over "Pay rent"');
    await intent('click the delete button in the row for "Pay rent"');
    await intent.expect('"Pay rent" is gone');
    await intent('click Clear completed');
    await intent.expect('"1 item left" is shown');

    // The outcome is confirmed without the package.
    await expect(page.locator('#todo-list li').filter({ visible: true })).toHaveText([/Buy milk/]);
  });

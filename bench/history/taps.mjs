// A reporter that wraps ours. It writes the time spent in ours to TIMES, and with RESULTS it keeps each result there.
import fs from 'node:fs';

let spent = -performance.now();
const { default: Ours } = await import('intentwright/reporter');
spent += performance.now();

const steps = (all) =>
  all.map(({ title, subtitle, category, params, location, error, duration, steps: inner }) => ({
    title,
    subtitle,
    category,
    params,
    location,
    error,
    duration,
    steps: steps(inner),
  }));

export default class extends Ours {
  #results = [];

  onBegin(...args) {
    spent -= performance.now();
    super.onBegin(...args);
    spent += performance.now();
  }

  onTestEnd(test, result) {
    spent -= performance.now();
    super.onTestEnd(test, result);
    spent += performance.now();
    if (!process.env.RESULTS) return;
    const attachments = result.attachments.map((one) => ({ ...one, body: one.body?.toString('base64') }));
    this.#results.push({
      title: test.title,
      location: test.location,
      result: { ...result, steps: steps(result.steps), attachments },
    });
  }

  async onEnd(result) {
    spent -= performance.now();
    await super.onEnd(result);
    fs.writeFileSync(process.env.TIMES, String(spent + performance.now()));
    if (process.env.RESULTS) fs.writeFileSync(process.env.RESULTS, JSON.stringify(this.#results));
  }
}

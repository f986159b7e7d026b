// Page objects for AdminLTE 2 and Verdaccio 3.
const BOX = { root: '.box', title: '.box-title', footer: '.box-footer' };

export class Admin {
  constructor(page) {
    this.page = page;
    this.sidebar = page.locator('.sidebar-menu');
    this.heading = page.locator('.content-header h1');
    this.user = page.locator('.user-panel .info p');
  }

  open = (name) => this.page.goto(`/pages/${name}.html`);
  box = (title) => this.page.locator(BOX.root).filter({ hasText: title });
  titleOf = (title) => this.box(title).locator(BOX.title);
  footerOf = (title) => this.box(title).locator(BOX.footer);
}

export class Registry {
  constructor(page) {
    this.page = page;
    this.loginButton = page.getByRole('button', { name: 'Login' }).first();
    this.username = page.getByPlaceholder('Type your username');
    this.password = page.getByPlaceholder('Type your password');
    this.search = page.getByPlaceholder('Type to search...');
  }

  async logIn(username, password) {
    await this.loginButton.click();
    await this.username.fill(username);
    await this.password.fill(password);
    await this.page.locator('.login-button').click();
  }
}

// Steps on pages that were redesigned, each with selectors for its right element. All of it is model-labelled.
// A scene's `open` has, for each version, a path and then the selectors to click to reach the page.

/** `after` is null where the newer version has no such control. */
const step = (text, before, after = before) => ({ text, before, after, fate: after ? 'kept' : 'gone' });
const reworded = (text, before, after = before) => ({ text, before, after, fate: 'reworded' });

const link = (text) => `a:has-text("${text}")`;
const button = (text) => `button:has-text("${text}")`;
const hinted = (text) => `[placeholder="${text}"]`;
const clicks = (selectorFor, ...texts) => texts.map((text) => step(`click ${text}`, selectorFor(text)));
const CHECKBOX = 'input[type=checkbox]';

const scene = (from, to, before, after, steps) => ({
  before: { edition: from, open: [before].flat() },
  after: { edition: to, open: [after].flat() },
  steps,
});

const lte = (page, steps) => scene('AdminLTE 2', 'AdminLTE 3', `/pages/${page}.html`, `/pages/${page}.html`, steps);
const lte4 = (page, steps) => scene('AdminLTE 3', 'AdminLTE 4', `/pages/${page}.html`, `/${page}.html`, steps);
const sb = (from, to, page, steps) => scene(`SB Admin ${from}`, `SB Admin ${to}`, page, page, steps);

const lteLogin = [
  step('fill Email with "a@example.test"', hinted('Email')),
  step('type "open-sesame" into the Password field', hinted('Password')),
  step('check Remember Me', CHECKBOX),
  step('click the Sign In button', 'button'),
  ...clicks(link, 'Sign in using Facebook', 'Sign in using Google+', 'I forgot my password'),
  step('click the "Register a new membership" link', link('Register a new')),
];
const lteRegister = [
  step('fill Full name with "Sam Ple"', 'input[type=text]'),
  step('enter "a@example.test" in Email', hinted('Email')),
  step('fill Password with "open-sesame"', hinted('Password')),
  step('tick "I agree to the terms"', CHECKBOX),
  step('click the terms link', link('terms')),
  ...clicks(link, 'I already have a membership'),
];
const lteLock = [
  step('fill password with "open-sesame"', hinted('password')),
  ...clicks(link, 'Or sign in as a different user'),
];
const lteForms = [
  step('fill Email address with "a@example.test"', '#exampleInputEmail1'),
  step('fill Password in the Quick Example section with "open-sesame"', '#exampleInputPassword1'),
  step('fill Email in the Horizontal Form section with "a@example.test"', '#inputEmail3'),
  step('fill Password in the Horizontal Form section with "open-sesame"', '#inputPassword3'),
  step('check Check me out', 'label:has-text("Check me out") input, #exampleCheck1'),
  step('click Submit', 'button.btn-primary:text-is("Submit")'),
  step('fill Default input with "text"', hinted('Default input')),
  ...clicks(button, 'Sign in', 'Cancel'),
];
const inContent = (text) => `.content ${link(text)}`;
const sbLogin = [
  step('fill Email address with "a@example.test"', 'input[type=email]'),
  step('fill Password with "open-sesame"', 'input[type=password]'),
  step('check Remember Password', CHECKBOX),
  step('click the Login button', 'a.btn'),
  step('click Forgot Password?', link('Forgot')),
];
const sbRegister = ['First name', 'Last name', 'Email address', 'Password', 'Confirm password'].map((name, i) =>
  step(`fill ${name} with "sample-text"`, `input >> nth=${i}`),
);
const inSidebar = (text) => `:is(.navbar-sidenav, .sidebar, .sb-sidenav) a:has-text("${text}"):visible`;
const sbDashboard = [
  ...clicks(link, 'Start Bootstrap'),
  ...clicks(inSidebar, 'Charts', 'Tables'),
  step('fill "Search for..." with "report"', hinted('Search for...')),
];
const inRow = (text) => `tr:has-text("${text}") :is(input, select) >> nth=-1`;
const parameters = [
  step('fill author with "Austen"', inRow('author')),
  step('type "Emma" into the title field', inRow('title')),
  step('select audio in format', inRow('format')),
];
const tag = (name) => `a:is(.toggleEndpointList, .nostyle):has-text("${name}"):not(:has-text("/"))`;
const swaggerTop = [
  step('click Explore', '#explore, .download-url-button'),
  step('click Authorize', '.authorize__btn, button.authorize'),
  ...clicks(link, 'MIT'),
  ...clicks(tag, 'loans', 'members'),
];
const operation = (text) => `:is(a.toggleOperation, .opblock-summary-control):has-text("${text}")`;
const tried = ['/', 'text=List books', 'text=Try it out'];
const packageLink = (name) => `a[href$="/${name}"]`;
const registryHome = [
  step('click Login', button('Login')),
  ...clicks(packageLink, 'blue-mug', 'blue-mug-lid', 'red-kettle', 'tea-strainer'),
];
const loginDialog = ['/', button('Login')];
const inDialog = (selector) => `:is([role=dialog], .el-dialog) ${selector}`;
const credentials = [
  step('fill Username with "tester"', inDialog('input[type=text]')),
  step('fill Password with "open-sesame"', inDialog('input[type=password]')),
];

export const SCENES = {
  'lte-login': lte('examples/login', lteLogin),
  'lte-register': lte('examples/register', [
    ...lteRegister,
    step('fill Retype password with "open-sesame"', hinted('Retype password')),
    step('click Register', 'button'),
    ...clicks(link, 'Sign up using Facebook', 'Sign up using Google+'),
  ]),
  'lte-lock': lte('examples/lockscreen', lteLock),
  'lte-profile': lte('examples/profile', [
    ...clicks(inContent, 'Follow', 'Jonathan Burke Jr.', 'Sarah Ross'),
    ...['Activity', 'Timeline', 'Settings'].map((name) => step(`click the ${name} tab`, inContent(name))),
    step('fill Response with "Thanks"', hinted('Response')),
    ...clicks(button, 'Send'),
    step('click Like next to "Adam Jones"', `.post:has-text("Adam Jones") ${link('Like')}`),
    step('click Share next to "Jonathan Burke Jr."', `.post:has-text("Jonathan Burke") ${link('Share')}`),
  ]),
  'lte-invoice': lte('examples/invoice', [
    ...clicks(link, 'Print'),
    ...clicks(button, 'Submit Payment', 'Generate PDF'),
  ]),
  'lte-forms': lte('forms/general', [
    ...lteForms,
    step('check Remember me', 'label:has-text("Remember me") input, #exampleCheck2'),
    step('fill Username with "tester"', hinted('Username')),
    step('click Go!', button('Go!')),
    step('fill Input with success with "text"', '#inputSuccess'),
    step('fill "Input with error" with "text"', '#inputError'),
    step('fill Textarea with "text"', '.content textarea:enabled'),
    step('check Checkbox 1', 'label:has-text("Checkbox 1") input', null),
  ]),
  'lte-compose': lte('mailbox/compose', [
    ...clicks(inContent, 'Back to Inbox', 'Sent', 'Drafts', 'Junk', 'Trash', 'Promotions', 'Social'),
    step('click Inbox in the Folders section', '.content li a:has-text("Inbox")'),
    step('click Important in the Labels section', inContent('Important')),
    step('fill To with "a@example.test"', hinted('To:')),
    step('fill Subject with "Hello"', hinted('Subject:')),
    ...clicks(button, 'Draft', 'Send', 'Discard'),
  ]),
  'lte-mail': lte('mailbox/read-mail', [
    ...clicks(inContent, 'Sep2014-report.pdf', 'App Description.docx', 'photo1.png', 'photo2.png'),
    step('click the Previous button', '[data-original-title=Previous]', '[title=Previous]'),
    step('click the Next button', '[data-original-title=Next]', '[title=Next]'),
  ]),
  'lte-four-login': lte4('examples/login', lteLogin),
  'lte-four-register': lte4('examples/register', [
    ...lteRegister,
    step('fill Retype password with "open-sesame"', hinted('Retype password'), null),
    reworded('click Register', 'button'),
    reworded('click Sign up using Facebook', link('Facebook')),
    reworded('click Sign up using Google+', link('Google+')),
  ]),
  'lte-four-lock': lte4('examples/lockscreen', lteLock),
  'lte-four-forms': lte4('forms/general', [...lteForms, step('click Go!', button('Go!'), null)]),
  'sb-login': sb(4, 5, '/login.html', [...sbLogin, ...clicks(link, 'Register an Account')]),
  'sb-register': sb(4, 5, '/register.html', [
    ...sbRegister,
    step('click Register', 'a.btn'),
    ...clicks(link, 'Login Page', 'Forgot Password?'),
  ]),
  'sb-tables': sb(4, 5, '/tables.html', [
    ...sbDashboard,
    step('select 25 in "Show entries"', 'select'),
    step('fill the Search field in the Data Table Example card with "Tokyo"', 'input[type=search]'),
    step('click Next', link('Next')),
    step('click the 3 link', 'a.page-link:text-is("3")'),
    ...['Position', 'Office', 'Salary'].map((name) => step(`click ${name}`, `thead th:has-text("${name}")`)),
  ]),
  'sb-seven-login': sb(5, 7, '/login.html', [
    ...sbLogin,
    reworded('click Register an Account', link('Register an'), link('Sign up')),
  ]),
  'sb-seven-register': sb(5, 7, '/register.html', [
    ...sbRegister,
    reworded('click Register', 'a.btn'),
    reworded('click Login Page', link('Login')),
    step('click Forgot Password?', link('Forgot'), null),
  ]),
  'sb-seven-reset': scene('SB Admin 4', 'SB Admin 7', '/forgot-password.html', '/password.html', [
    step('fill Email address with "a@example.test"', 'input'),
    step('click the Reset Password button', 'a.btn'),
    reworded('click Register an Account', link('Register an'), link('Sign up')),
    reworded('click Login Page', link('Login')),
  ]),
  'sb-seven-dashboard': sb(5, 7, '/index.html', [
    ...sbDashboard,
    ...clicks(inSidebar, 'Pages'),
    step('click Dashboard in the sidebar', inSidebar('Dashboard')),
  ]),
  'swagger-list': scene(
    'Swagger UI 2',
    'Swagger UI 3',
    ['/', '#endpointListTogger_books', '#books_listBooks .path a'],
    tried,
    [
      ...swaggerTop,
      ...clicks(operation, 'Add a book', 'Find a book', 'Remove a book'),
      ...parameters,
      reworded('click Try it out!', 'input.submit:visible', 'button.execute'),
    ],
  ),
  'swagger-five': scene('Swagger UI 3', 'Swagger UI 5', tried, tried, [
    ...swaggerTop,
    ...clicks(link, 'Terms of service'),
    ...clicks(operation, 'Add a book', 'List loans', 'List overdue loans', 'Add a member'),
    ...parameters,
    ...clicks(button, 'Execute', 'Cancel'),
    step('select "application/xml" in Response content type', 'select.content-type'),
  ]),
  'verdaccio-home': scene('Verdaccio 3', 'Verdaccio 4', '/', '/', [
    ...registryHome,
    reworded('fill "Type to search..." with "mug"', hinted('Type to search...'), hinted('Search Packages')),
  ]),
  'verdaccio-login': scene('Verdaccio 3', 'Verdaccio 4', loginDialog, loginDialog, [
    ...credentials,
    step('click Cancel', button('Cancel'), null),
  ]),
  'verdaccio-six-home': scene('Verdaccio 4', 'Verdaccio 6', '/', '/', [
    ...registryHome,
    step('fill Search Packages with "mug"', hinted('Search Packages')),
  ]),
  'verdaccio-six-login': scene('Verdaccio 4', 'Verdaccio 6', loginDialog, loginDialog, credentials),
};

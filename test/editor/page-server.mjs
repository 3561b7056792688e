// The suite runs in the extension host, which cannot see into a webview. This lends it the browser.
import http from 'node:http';
import { json } from 'node:stream/consumers';

function actionsOn(page) {
  const webview = page.frameLocator('iframe.webview').frameLocator('#active-frame');
  const all = (selector) => webview.locator(selector);
  const first = (selector) => all(selector).first();
  const refusals = [];
  page.on('console', (message) => {
    // What a test's own script causes has no address.
    const isOfWebview = /^$|\/webview\/|\/panel\.js/.test(message.location().url);
    if (isOfWebview && /Content.Security.Policy/i.test(message.text()))
      refusals.push(message.text());
  });
  return {
    texts: (selector) => all(selector).allTextContents(),
    labels: (selector) => all(selector).evaluateAll((found) => found.map((each) => each.ariaLabel)),
    width: async (selector) => (await first(selector).boundingBox()).width,
    value: (selector) => first(selector).inputValue(),
    scroll: () => first('html').evaluate((html) => html.scrollTop),
    webviews: () => page.locator('iframe.webview').count(),
    click: (selector) => first(selector).click(),
    focus: (selector) => first(selector).focus(),
    fill: (selector, text) => first(selector).fill(text),
    /** The title under the cursor of the quick fix menu, if that is open. */
    focusedAction: async () =>
      (await page.locator('.action-widget .monaco-list-row.focused .title').allTextContents())[0],
    press: (key) => page.keyboard.press(key),
    async pointAt(selector, share) {
      await first(selector).scrollIntoViewIfNeeded();
      const { x, y, width, height } = await first(selector).boundingBox();
      await page.mouse.move(x + share * width, y + height / 2);
    },
    hold: () => page.mouse.down(),
    release: () => page.mouse.up(),
    async reset() {
      refusals.length = 0;
      await page.mouse.up();
    },
    /** What the content policy has refused so far. */
    refusals: () => refusals,
    addInlineStyle: () =>
      first('main').evaluate((main) => main.setAttribute('style', 'display: none')),
  };
}

/** Answers `onPage` in `driver.mjs`, on a socket in the run's scratch folder. */
export function servePage(page, socket) {
  const actions = actionsOn(page);
  const server = http.createServer(async (request, response) => {
    try {
      const { action, args } = await json(request);
      response.end(JSON.stringify({ result: await actions[action](...args) }));
    } catch (error) {
      response.end(JSON.stringify({ error: error.message }));
    }
  });
  server.listen(socket).unref();
}

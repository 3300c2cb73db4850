// What the site's owner allows, from embed.json beside the page. A link has no say in it.

/** @typedef {{ origins: string[], credentials: RequestCredentials }} Settings */

/** A file that is absent or at fault allows nothing. @returns {Promise<Settings>} */
export async function fetchSettings() {
  try {
    const response = await fetch('embed.json');
    const { origins = [], credentials = 'omit' } = response.ok ? await response.json() : {};
    return {
      origins: origins.map((/** @type {string} */ url) => new URL(url).origin),
      credentials: new Request('', { credentials }).credentials,
    };
  } catch (error) {
    console.warn(`embed.json was ignored: ${error}`);
    return { origins: [], credentials: 'omit' };
  }
}

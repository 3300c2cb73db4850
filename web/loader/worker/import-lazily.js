/**
 * Loads a bundle of lazy/. Vite's development server leaves a template alone. For any other
 * expression it adds an `import` statement to the script, which a classic worker cannot run.
 * @param {string} url
 */
export const importLazily = (url) => import(`${url}`);

/** The text of shadow.css, minified. tools/build-site.js defines it. */
declare const SHADOW_STYLE: string;

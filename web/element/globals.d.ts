/** The text of shadow.css, minified. tools/build-site.js defines it. */
declare const SHADOW_STYLE: string;
/** Likewise, of full/survey/overlay.css. */
declare const OVERLAY_STYLE: string;
/** Likewise, of full/gizmo.css. */
declare const GIZMO_STYLE: string;

/** The window loads only its own files. The editor and Svelte write styles inline. */
export const contentSecurityPolicy = [
  "default-src 'none'",
  "script-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Whether a URL's path names a script, style sheet, font or image that the build has put beside the page. */
export function isAsset(path: string): boolean {
  return /^\/assets\/\w[\w.-]*$/.test(path);
}

// What every request must pass, and what every reply carries.

import { isIP } from "node:net";
import { hostname } from "node:os";
import type { MiddlewareHandler } from "hono";

export interface Reach {
  /** What it listens on. */
  readonly host: string;
  readonly publicUrl?: URL;
}

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

const HEADERS = {
  "Content-Security-Policy": POLICY,
  "X-Content-Type-Options": "nosniff",
  "X-Frame-Options": "DENY",
  // With no referrer at all, a browser would not say where our own forms came from.
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
};

export function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));
}

function nameIn(header: string): string | undefined {
  const [, bracketed, plain] = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?$/.exec(header.toLowerCase()) ?? [];
  return bracketed ?? plain;
}

/**
 * Guards against DNS rebinding: another site can point its name at this machine, but its requests then carry
 * that name in Host.
 */
export function isOurHost(header: string, { host, publicUrl }: Reach): boolean {
  const name = nameIn(header);
  if (name === undefined) return false;
  if (isLoopback(name) || name === nameIn(publicUrl?.host ?? "")) return true;
  const names = [host, hostname(), `${hostname()}.local`].map((own) => own.toLowerCase());
  return !isLoopback(host) && (isIP(name) !== 0 || names.includes(name));
}

export const withSafeHeaders: MiddlewareHandler = async (context, next) => {
  await next();
  const { headers } = context.res;
  for (const [name, value] of Object.entries(HEADERS)) headers.set(name, value);
  if (!headers.has("Cache-Control")) headers.set("Cache-Control", "no-store");
};

export function refusingOtherSites(reach: Reach): MiddlewareHandler {
  return async (context, next) => {
    const { req: request } = context;
    const [host = "", origin, site] = ["Host", "Origin", "Sec-Fetch-Site"].map((name) =>
      request.header(name),
    );
    if (!isOurHost(host, reach))
      return context.text("This server is not known by that name; start it with --public-url.", 403);
    // A request with neither header is not a browser's, and so carries no cookie unasked.
    const origins = [undefined, `http://${host}`, `https://${host}`, reach.publicUrl?.origin];
    const isOurs = origins.includes(origin) && [undefined, "same-origin", "none"].includes(site);
    if (!isOurs && !["GET", "HEAD"].includes(request.method))
      return context.text("That request came from another site.", 403);
    return next();
  };
}

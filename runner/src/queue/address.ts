import { isIP } from "node:net";
import type { RedisOptions } from "ioredis";
import { UsageError } from "../core/errors.ts";

export interface Address {
  /** For messages. It holds no password. */
  readonly label: string;
  readonly options: Pick<RedisOptions, "host" | "port" | "db" | "username" | "password" | "tls">;
}

const DEFAULT_PORT = 6379;

function readUrl(text: string): Address | undefined {
  const { protocol, hostname, port, pathname, username, password, search, hash } = new URL(text);
  if (!/^rediss?:$/.test(protocol) || !hostname || !/^(\/\d*)?$/.test(pathname) || search || hash)
    return undefined;
  const host = hostname.replace(/^\[|\]$/g, "");
  return {
    label: `${hostname}:${port || DEFAULT_PORT}`,
    options: {
      host,
      port: Number(port || DEFAULT_PORT),
      db: Number(pathname.slice(1)),
      username: decodeURIComponent(username) || undefined,
      password: decodeURIComponent(password) || process.env.GRADE_QUEUE_PASSWORD || undefined,
      tls: protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
    },
  };
}

/** A bad URL is not quoted, since there is no telling which part of it is the password. */
export function parseAddress(text: string): Address {
  try {
    const address = readUrl(text);
    if (address) return address;
  } catch {}
  throw new UsageError(
    "--queue takes a URL such as redis://host:6379/0, or rediss://host for TLS; " +
      "percent-encode a password in it, or set GRADE_QUEUE_PASSWORD",
  );
}

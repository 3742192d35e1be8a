// Bundler plugins that spare every start some work which packages do as they load, and which grade never needs.

/** By file: a piece of its text, and what takes its place. */
const TRIMS = {
  // Opening stdin is slow, and execa only lists it, to know it if it is passed.
  "execa/lib/utils/standard-stream.js": ["[process.stdin,", '[Symbol("stdin"),'],
  // Its debugging log stays, without the tables of icons and colours.
  "execa/lib/verbose/log.js": [
    "import {defaultVerboseFunction} from './default.js';",
    "const defaultVerboseFunction = ({message}) => message;",
  ],
  "execa/lib/ipc/ipc-input.js": [
    "import {serialize} from 'node:v8';",
    "const serialize = value => process.getBuiltinModule('node:v8').serialize(value);",
  ],
  // Its pattern for what to escape in a message is slow to build, and we make messages printable ourselves.
  "execa/lib/arguments/escape.js": ["= getSpecialCharRegExp();", String.raw`= /[\s\0-\x1f\x7f-\x9f\xad]/g;`],
  // We call execa in one way: asynchronously, and with no pipe from one process to another.
  "execa/lib/methods/create.js": ["return isSync\n", "return false\n"],
  "execa/lib/methods/main-async.js": ["subprocess.pipe = pipeToSubprocess", "if (false) pipeToSubprocess"],
  // It asks about terminals only in a synchronous call.
  "execa/lib/stdio/native.js": [
    "import tty from 'node:tty';",
    "const tty = {isatty: fd => process.getBuiltinModule('node:tty').isatty(fd)};",
  ],
  // We tell chalk when to use colours.
  "chalk/source/index.js": ["import supportsColor from '#supports-color';", "const supportsColor = {};"],
};

const trims = Object.entries(TRIMS).map(([file, [text, replacement]]) => ({
  name: `trim-${file}`,
  transform: {
    filter: { id: `**/node_modules/${file}` },
    handler(code) {
      if (!code.includes(text)) this.error(`${file} no longer has: ${text}`);
      return code.replace(text, replacement);
    },
  },
}));

/** A default import of one of Node's modules would be bundled as a copy, with a getter for each property. */
const shareBuiltins = {
  name: "share-builtins",
  transform: {
    filter: { id: /node_modules/ },
    handler: (code) =>
      code.replace(
        /^import (\w+) from ('node:\w+');$/gm,
        "const $1 = globalThis.process.getBuiltinModule($2);",
      ),
  },
};

/** A call of these is dropped if nothing uses its result. They set up what we never ask of execa. */
export const UNWANTED_CALLS = [
  "getSignalsByNumber",
  "createExeca",
  "getIpcExport",
  "addIpcMethods",
  "addConvertedStreams",
];

export const QUICK_START = [...trims, shareBuiltins];

/** Each test takes a path relative to the root, with `/`, and ignores letter case. */

const anyOf = (...patterns: string[]) => patterns.join("|");
const wholeName = (...patterns: string[]) => new RegExp(`^(?:${anyOf(...patterns)})$`, "i");
const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

const DATA = "(?:json|ya?ml|toml|ini|cfg|conf|xml|csv|txt|db|properties|env)";

const SECRET_NAME = wholeName(
  String.raw`\.env.*|.+\.env|\.dev\.vars(?:\..+)?`,
  String.raw`.*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx|tfstate)`,
  "(?:id|ssh_host)_(?:rsa|dsa|ecdsa|ed25519|xmss)(?:[-_][^.]*)?",
  String.raw`[._]netrc|\.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|s3cfg|boto|dockercfg|vault-token|my\.cnf)`,
  String.raw`\.?credentials(?:\.(?:tfrc\.)?${DATA})?|.+[-_.]credentials\.json|\.?secrets\.${DATA}|kubeconfig`,
  String.raw`(?:service[-_]?account(?:[-_]?key)?|client_secrets?(?:_.+)?|.+-firebase-adminsdk-.+)\.json`,
);
const SAMPLE_ENV = /^(?=.*\.env).*(?:^|[-_.])(?:example|sample|template|dist)s?(?:$|[-_.])/i;
const BACKUP_SUFFIX = /(?:~|\.(?:bak|backup|old|orig|save))$/i;
/** Tools that keep their logins under an innocent name. */
const SECRET_PLACE = new RegExp(
  `(?:^|/)\\.(?:${anyOf(
    String.raw`ssh/(?!.*\.pub$)`,
    "gnupg/",
    "azure/.*token",
    "aws/(?:sso|cli)/",
    "kube/config$",
    String.raw`docker/config\.json$`,
    String.raw`config/(?:gcloud/|gh/hosts\.yml$)`,
  )})`,
  "i",
);

export function isSecretFile(path: string): boolean {
  const name = nameOf(path).replace(BACKUP_SUFFIX, "");
  return (SECRET_NAME.test(name) && !SAMPLE_ENV.test(name)) || SECRET_PLACE.test(path);
}

export const isGitInternal = (path: string) => /(?:^|\/)\.git(?:\/|$)/i.test(path);

const BINARY_EXTENSION = new RegExp(
  `\\.(?:${anyOf(
    "png|jpe?g|gif|ico|webp|avif|bmp|tiff?|heic|psd|pdf|docx|xlsx|pptx",
    "mp3|mp4|mov|avi|mkv|webm|wav|ogg|flac|woff2?|ttf|otf|eot",
    "zip|gz|tgz|bz2|xz|zst|7z|rar|tar|jar|whl",
    "wasm|bin|exe|dll|so|dylib|class|pyc|sqlite3?",
  )})$`,
  "i",
);

export const isBinaryName = (path: string) => BINARY_EXTENSION.test(path);

const LOCKFILE = wholeName(
  String.raw`package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|go\.sum|bun\.lockb`,
  String.raw`(?:yarn|bun|deno|gemfile|poetry|uv|pdm|pipfile|cargo|composer|flake|mix|pubspec|podfile)\.lock`,
);

export const isLockfile = (path: string) => LOCKFILE.test(nameOf(path));

export const isMinified = (path: string) => /\.min\.(?:[cm]?js|css)$/i.test(path);

/** An installed package's `dist` is what there is to read of it, so it does not count. */
export function isInBuildFolder(path: string): boolean {
  return /(?:^|\/)(?:dist|build|\.next|out|target)\//i.test(path) && !/(?:^|\/)node_modules\//.test(path);
}

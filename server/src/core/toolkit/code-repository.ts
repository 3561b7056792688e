// What tells a code repository from a folder of notes.
import type { Host } from '../base/files/host';

const MANIFEST =
  /^(?:package\.json|deno\.jsonc?|Cargo\.toml|go\.mod|pyproject\.toml|setup\.py|requirements\.txt|Gemfile|composer\.json|pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|build\.(?:sbt|zig)|CMakeLists\.txt|Makefile|meson\.build|mix\.exs|pubspec\.yaml|Package\.swift|flake\.nix|MODULE\.bazel|.+\.(?:sln|csproj|cabal|xcodeproj))$/;
const SOURCE = /^(?:src|lib|cmd|.+\.(?:c|cc|cpp|cs|go|java|[cm]?js|kt|php|py|rb|rs|swift|tsx?))$/;

export const isManifest = (name: string): boolean => MANIFEST.test(name);

/** Whether a build tool or a package manager takes the folder for a project. */
export const hasManifest = (host: Host, folder: string): boolean =>
  host.files.list(folder).some(({ name }) => isManifest(name));

export const isCodeName = (name: string): boolean => isManifest(name) || SOURCE.test(name);

/** A weaker sign, since an assistant keeps scripts too. */
export const hasCode = (host: Host, folder: string): boolean =>
  host.files.list(folder).some(({ name }) => isCodeName(name));

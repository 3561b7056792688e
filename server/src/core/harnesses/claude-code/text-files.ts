/** The extensions that were seen to be imported. A file with none is imported too. */
const EXTENSIONS = new Set(
  `adoc asciidoc astro bash bat c cc cfg cjs clj cljc cljs cmake cmd conf config cpp cs css csv cts
  cxx dart diff edn ejs elm env erb erl ex exs f f90 f95 fish for go gql gradle graphql h hbs hpp
  hrl hs htm html hxx ini jade java js json jsx kt kts latex less lhs lock log lua make makefile md
  mjs ml mli mts org patch php pl pm properties proto ps1 pug py pyi pyw r rake rb rs rst sass sbt
  scala scss sh sql svelte swift tex text toml ts tsx txt vue xml yaml yml zsh`.split(/\s+/),
);

/** `extension` has its dot. */
export const isTextExtension = (extension: string): boolean =>
  EXTENSIONS.has(extension.slice(1).toLowerCase());

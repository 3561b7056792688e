// The hook runs after every shell command of an agent's, so it starts without the other commands.
if (process.argv.length === 3 && process.argv[2] === 'hook') {
  void import('../node/hook').then(({ runHook }) => runHook());
} else {
  void import('./program');
}

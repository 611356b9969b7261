import { agrees, findOnPath, readJson, run, runLogged, say, stop, stopWithLog } from './machine.js';

/** What to ask of each system's package manager. The first one found on PATH is used. */
const MANAGERS = readJson(new URL('managers.json', import.meta.url));

/** Installs `program` with the system's package manager, or stops with the one command that would. */
export function installFromSystem(program, isInstalled) {
  const manager = MANAGERS.find(({ name }) => findOnPath(name));
  if (!manager) stop(`Sweatbox needs ${program}. Install it, put it on PATH and try again.`);

  const commands = manager[program];
  const needsSudo = !manager.asUser && process.getuid?.() !== 0;
  const pasteable = commands.map((command) => (needsSudo ? `sudo ${command}` : command)).join(' && ');
  const advice = `Run this, then try again:\n\n  ${pasteable}\n`;
  // With -n, sudo fails rather than ask for a password, which is not this script's to take.
  const prefix = needsSudo ? ['sudo', '-n'] : [];
  if (needsSudo && !run([...prefix, 'true'], { stdio: 'ignore' })) {
    stop(`Sweatbox needs ${program}, and lacks the right to install it. ${advice}`);
  }

  if (!agrees(`Sweatbox needs ${program}. Install it on this machine with ${manager.name}?`))
    stop(`Nothing was installed. ${advice}`);
  say(`Installing ${program} with ${manager.name}…`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  // Only the last command must succeed: one dead source fails a refresh, yet rarely the install.
  const succeeded = commands.map((command) => runLogged([...prefix, ...command.split(' ')], { env })).at(-1);
  if (!succeeded) stopWithLog(`${manager.name} could not install ${program}. ${advice}`);
  if (!isInstalled()) stop(`${program} is installed, but not yet on PATH. Try again in a new terminal.`);
}

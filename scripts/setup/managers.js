// What to ask of each system's package manager. The first one found on PATH is used.

const SAME_NAMES = { ffmpeg: ['ffmpeg'], Chromium: ['chromium'] };

export const MANAGERS = [
  { name: 'apt-get', refresh: ['update'], install: ['install', '-y', '--no-install-recommends'] },
  { name: 'dnf', install: ['install', '-y'] },
  { name: 'pacman', install: ['-S', '--needed', '--noconfirm'] },
  { name: 'apk', install: ['add', '--no-cache'] },
  { name: 'zypper', install: ['--non-interactive', 'install'] },
  {
    name: 'brew',
    asUser: true,
    install: ['install'],
    packages: { ffmpeg: ['ffmpeg'], Chromium: ['--cask', 'google-chrome'] },
  },
  {
    name: 'winget',
    asUser: true,
    install: ['install', '--accept-source-agreements', '--accept-package-agreements', '--exact', '--id'],
    packages: { ffmpeg: ['Gyan.FFmpeg'], Chromium: ['Google.Chrome'] },
  },
];

/** The commands that install `program` ("ffmpeg" or "Chromium"), in order. */
export function installCommands({ name, refresh, install, packages = SAME_NAMES }, program) {
  return [...(refresh ? [[name, ...refresh]] : []), [name, ...install, ...packages[program]]];
}

/** The same commands as one line for the user to paste. */
export function pasteable(commands, withSudo) {
  return commands.map((command) => [...(withSudo ? ['sudo'] : []), ...command].join(' ')).join(' && ');
}

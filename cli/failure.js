/** A problem that the user can act on. It is shown without a stack. */
export class Failure extends Error {
  exitCode = 1;
}

/** The command cannot run as it was given, so nothing is known about the models. */
export class UsageError extends Failure {
  exitCode = 2;
}

// A request that is refused. Its message is the body of the response.

export const refusal = (status: number, message: string): Error =>
  Object.assign(new Error(message), { status });

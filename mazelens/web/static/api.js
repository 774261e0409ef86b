// Requests to the server. Each failure becomes an Error whose message is a sentence for the user.

async function request(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Error("The server does not answer: check that mazelens serve is still running.");
  }
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error ?? "The server refused this: reload the page."), {
    isConflict: response.status === 409,
  });
}

export const get = async (path, signal) => (await request(path, { signal })).json();

export const getFile = async (path, signal) => (await request(path, { signal })).blob();

export async function post(path, fields = {}, signal = undefined) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(fields), signal })).json();
}

export async function upload(file, signal) {
  const query = new URLSearchParams({ name: file.name });
  return (await request(`api/drafts?${query}`, { method: "POST", body: file, signal })).json();
}

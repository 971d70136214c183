// Where the page gets its game: from the server, or from the record inside an exported file.

export async function request(topic, query = {}, body = null) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${topic}?${new URLSearchParams(query)}`, post ?? {}).catch(() => {
    throw new Error("The server does not answer. All that it accepted is in the log; start it again to go on.");
  });
  const answer = await response.json().catch(() => ({ error: "The server could not answer that." }));
  if (!response.ok) throw Object.assign(new Error(answer.error), { rule: answer.rule });
  return answer;
}

const served = {
  live: true,
  story: (after) => request("story", { after }),
  frame: (seq) => request("frame", { seq }),
  why: (seq) => request("why", { seq }),
  findings: () => request("findings"),
};

function recorded({ pieces, frames, why, findings, ...story }) {
  const value = (number) => JSON.parse(pieces[number]);
  return {
    live: false,
    story: async () => story,
    frame: async (seq) => ({
      ...frames[seq],
      picture: frames[seq].picture.map((number) => pieces[number]).join(""),
      summary: frames[seq].summary.map(value),
    }),
    why: async (seq) => value(why[seq]),
    findings: async () => findings,
  };
}

const record = document.getElementById("record");
export const source = record ? recorded(JSON.parse(record.textContent)) : served;

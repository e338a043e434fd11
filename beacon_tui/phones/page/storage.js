// What outlasts a reload. Where localStorage is blocked, the tab's own history keeps it.

export function recall(name) {
  if (history.state && name in history.state) return history.state[name];
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
  } catch {
    history.replaceState({ ...history.state, [name]: value }, "");
  }
}

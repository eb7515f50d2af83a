import { computed, effect, signal } from "@preact/signals";
import { preference } from "./preference";

const query = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(query.matches);
query.addEventListener("change", () => (isSystemDark.value = query.matches));

const theme = preference("theme", "system");
export const isDark = computed(() => (theme.value === "system" ? isSystemDark.value : theme.value === "dark"));
effect(() => void (document.documentElement.dataset.theme = isDark.value ? "dark" : "light"));

/** Going back to the system's theme follows the system again. */
export function toggleTheme() {
  theme.value = isDark.value !== isSystemDark.value ? "system" : isDark.value ? "light" : "dark";
}

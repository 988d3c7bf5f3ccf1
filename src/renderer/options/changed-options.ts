import { countOverrides } from '../files/open-program.svelte';
import { programs } from '../files/programs.svelte';
import { remember, settings } from '../settings.svelte';

export function countChangedOptions(): number {
  return countOverrides(programs.current?.overrides ?? {}) + Object.keys(settings.searchOptions).length;
}

export function resetOptions(): void {
  if (programs.current) programs.current.overrides = {};
  remember({ searchOptions: {} });
}

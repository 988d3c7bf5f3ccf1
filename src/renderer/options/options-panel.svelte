<script lang="ts">
  import { parseInputValue } from '../../common/input-value';
  import { isC } from '../../common/source';
  import { formatValue } from '../../common/verdict';
  import { inspection } from '../editor/inspection.svelte';
  import type { OpenProgram } from '../files/open-program.svelte';
  import { programs } from '../files/programs.svelte';
  import { windowSearchOptions } from '../runs/runs.svelte';
  import { remember, settings } from '../settings.svelte';
  import Button from '../ui/button.svelte';
  import Group from '../ui/group.svelte';
  import { countChangedOptions, resetOptions } from './changed-options';
  import OptionGroup from './option-group.svelte';
  import { limitSpecs, programSpecs, searchSpecs } from './option-specs';
  import TextField from './text-field.svelte';

  const program = $derived(programs.current);
  const parameters = $derived(inspection.parameters);

  function setNamed(target: OpenProgram, table: 'defines' | 'inputs', name: string, text: string): void {
    const entries = Object.entries(target.overrides[table] ?? {}).filter(([key]) => key !== name);
    if (text !== '') entries.push([name, table === 'inputs' ? parseInputValue(text) : text]);
    target.overrides = { ...target.overrides, [table]: Object.fromEntries(entries) };
  }

  const wordLists = [
    { name: 'arguments', label: 'Arguments', hint: 'What main is given, with spaces between' },
    { name: 'includePaths', label: 'Include folders', hint: "Where to look for headers, from the program's folder" },
  ] as const;

  function setWords(target: OpenProgram, name: (typeof wordLists)[number]['name'], text: string): void {
    const { [name]: _, ...others } = target.overrides;
    target.overrides = text === '' ? others : { ...others, [name]: text.split(/\s+/) };
  }
</script>

{#if program && parameters}
  {#if parameters.constants.length > 0}
    <Group title="Constants">
      {#each parameters.constants as { name, type, defaultValue } (name)}
        <TextField
          label={name}
          hint={type === 'macro' ? `#define ${name}` : `const ${type} ${name}`}
          value={new Map(Object.entries(program.overrides.defines ?? {})).get(name) ?? ''}
          placeholder={defaultValue}
          onset={(text) => setNamed(program, 'defines', name, text)}
        />
      {/each}
    </Group>
  {/if}
  {#if parameters.inputs.length > 0}
    <Group title="Inputs">
      {#each parameters.inputs as { name, type, assumption } (name)}
        {const value = $derived(new Map(Object.entries(program.overrides.inputs ?? {})).get(name))}
        <TextField
          label={name}
          hint="input {type} {name}{assumption ? ` {${assumption}}` : ''}. Write a value such as 3, 1/2 or [1, 2]."
          value={value === undefined ? '' : formatValue(value)}
          placeholder="any value"
          onset={(text) => setNamed(program, 'inputs', name, text)}
        />
      {/each}
    </Group>
  {/if}
  {#if isC(program.name)}
    <Group title="C">
      {#each wordLists as { name, label, hint } (name)}
        <TextField
          {label}
          {hint}
          value={program.overrides[name]?.join(' ') ?? ''}
          placeholder="none"
          onset={(text) => setWords(program, name, text)}
        />
      {/each}
    </Group>
  {/if}
  <OptionGroup
    title="Program"
    specs={programSpecs.filter(({ name }) => name !== 'np' || !parameters.declaresProcesses)}
    defaults={parameters.defaults}
    bind:changes={program.overrides}
  />
{:else}
  <Group title="Program">
    <p class="muted">A program's options, constants and inputs show here once it compiles.</p>
  </Group>
{/if}
{#each Object.entries({ Search: searchSpecs, Limits: limitSpecs }) as [title, specs] (title)}
  <OptionGroup
    {title}
    {specs}
    defaults={windowSearchOptions}
    bind:changes={() => settings.searchOptions, (searchOptions) => remember({ searchOptions })}
  />
{/each}
<div>
  <Button label="Reset to defaults" variant="outline" disabled={countChangedOptions() === 0} onclick={resetOptions} />
</div>

<style>
  p {
    padding: 0 6px;
    font-size: var(--text-sm);
  }

  div {
    padding: var(--space-3);
  }
</style>

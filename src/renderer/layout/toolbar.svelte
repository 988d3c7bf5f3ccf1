<script lang="ts">
  import GitCompare from '@lucide/svelte/icons/git-compare-arrows';
  import Hand from '@lucide/svelte/icons/pointer';
  import Moon from '@lucide/svelte/icons/moon';
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import Search from '@lucide/svelte/icons/search';
  import Share from '@lucide/svelte/icons/share';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import Sliders from '@lucide/svelte/icons/sliders-horizontal';
  import Sun from '@lucide/svelte/icons/sun';
  import Undo from '@lucide/svelte/icons/undo-2';
  import X from '@lucide/svelte/icons/x';
  import { MediaQuery } from 'svelte/reactivity';
  import { commands, menuNames } from '../../common/commands';
  import CommandButton from '../commands/command-button.svelte';
  import CommandMenu from '../commands/command-menu.svelte';
  import { groupsOf } from '../commands/menus';
  import { runCommand } from '../commands/registry.svelte';
  import { isDesktop } from '../connection';
  import { programs } from '../files/programs.svelte';
  import { countChangedOptions } from '../options/changed-options';
  import { selection } from '../selection/selection.svelte';
  import { settings } from '../settings.svelte';
  import logo from '../theme/logo.svg';
  import Button from '../ui/button.svelte';
  import Spinner from '../ui/spinner.svelte';

  const systemIsDark = new MediaQuery('prefers-color-scheme: dark');
  const dark = $derived(settings.theme === 'system' ? systemIsDark.current : settings.theme === 'dark');
  const program = $derived(programs.current);
  const cameFrom = $derived(selection.trace?.live?.cameFrom);
  const changedOptions = $derived(countChangedOptions());
  const exports = commands.filter(({ id }) => id.startsWith('export.'));
</script>

<header>
  <button class="brand" title="Examples and recent files" onclick={() => runCommand('file.welcome')}>
    <img src={logo} alt="" width="20" height="20" />MiniMP
  </button>
  {#if !isDesktop}
    {#each menuNames as name (name)}<CommandMenu label={name} groups={groupsOf(name)} />{/each}
  {/if}

  <div class="program">
    {#if selection.opening}<span class="opening"><Spinner label="Opening the trace" /></span>{/if}
    {#if program}
      <span class="name truncate" title={program.path}>{program.name}</span>
      {#if program.edited}<span class="faint">Edited</span>{/if}
      {#if program.spec}
        <span class="spec muted">
          <span class="truncate">against {program.spec.name}</span>
          <Button label="Forget the spec" icon={X} iconOnly onclick={() => (program.spec = null)} />
        </span>
      {/if}
    {/if}
    {#if cameFrom}<CommandButton command="trace.return" label="Back to trace {cameFrom.live.id}" icon={Undo} />{/if}
  </div>

  <CommandButton
    command="view.options"
    label={changedOptions > 0 ? `Options · ${changedOptions}` : 'Options'}
    icon={Sliders}
  />
  <CommandButton command="run.byHand" label="By hand" icon={Hand} title="Be the scheduler, from the first step" />
  <span class="searches">
    <CommandButton
      command="run.compare"
      label="Compare"
      icon={GitCompare}
      variant={program?.spec ? 'primary' : 'outline'}
      title="Compare the outputs with those of a spec"
    />
    <CommandButton command="run.check" icon={ShieldCheck} variant={program?.spec ? 'outline' : 'primary'} />
  </span>
  <hr />
  <CommandMenu label="Export" icon={Share} groups={[exports]} />
  <CommandButton command="view.palette" icon={Search} iconOnly />
  <CommandButton command={dark ? 'theme.light' : 'theme.dark'} icon={dark ? Sun : Moon} iconOnly />
  <CommandButton command="view.sidebar" icon={PanelLeft} iconOnly />
</header>

<style>
  header {
    display: flex;
    align-items: center;
    gap: 2px;
    height: 42px;
    padding: 0 var(--space-2) 0 6px;
    border-bottom: 1px solid var(--border);
    background: var(--surface-chrome);
  }

  :is(.brand, .program, .spec, .searches) {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  .brand {
    height: 30px;
    padding: 0 6px;
    border-radius: var(--radius);
    font-weight: 650;
    letter-spacing: -0.01em;
  }

  .brand:hover {
    background: var(--surface-hover);
  }

  .program {
    flex: 1;
    justify-content: center;
    min-width: 0;
    padding: 0 var(--space-3);
    font-size: var(--text-sm);
  }

  /* It takes no room, and most traces open before it shows. */
  .opening {
    display: flex;
    margin-left: calc(-14px - var(--space-2));
    transition: opacity 0.2s 0.2s;

    @starting-style {
      opacity: 0;
    }
  }

  .name {
    font-size: var(--text-md);
    font-weight: 550;
  }

  .spec {
    gap: 0;
    min-width: 0;
    padding-left: var(--space-2);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }

  .searches {
    margin-left: 6px;
  }

  hr {
    height: 18px;
    margin: 0 var(--space-1) 0 var(--space-2);
    border: 0;
    border-left: 1px solid var(--border-strong);
  }
</style>

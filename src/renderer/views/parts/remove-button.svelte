<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Button from '../../ui/button.svelte';

  const { what, onclick }: { what: string; onclick: () => void } = $props();
</script>

<Button label="Remove {what}" icon={X} iconOnly {onclick} />

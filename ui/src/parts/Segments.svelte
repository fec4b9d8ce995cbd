<!-- @component A choice between a few options, all in view. -->
<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: [T, string][];
    value: T;
    onchange: (value: T) => void;
  }

  const { label, options, value, onchange }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as [option, text] (text)}
    <label>
      <input class="unseen" type="radio" {name} checked={option === value} onchange={() => onchange(option)} /><span>
        {text}
      </span>
    </label>
  {/each}
</div>

<style>
  div {
    position: relative;
    display: inline-flex;
    justify-self: start;
    padding: 2px;
    border-radius: 8px;
    background: var(--sunken);
  }
  span {
    display: block;
    padding: 2px 10px;
    border: 1px solid transparent;
    border-radius: 6px;
    color: var(--muted);
    font-size: 13px;
    font-weight: 500;
    cursor: pointer;
  }
  :checked + span {
    border-color: var(--line-strong);
    background: var(--surface);
    color: var(--text);
  }
  :focus-visible + span {
    outline: 2px solid var(--accent);
  }
</style>

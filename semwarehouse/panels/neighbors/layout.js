SECTIONS.neighbors = (neighbors, { word }) => html`<section class="neighbours">
  <h2>Words used like it</h2>
  <p>Its ${term("neighbours")} in each period.</p>
  ${neighbors.refusal ? caution(neighbors.refusal) : neighborTable({ word, neighbors })}
</section>`;

export function Facts({ facts }: { facts: Record<string, string | false | undefined> }) {
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([term, fact]) =>
          fact && (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{fact}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

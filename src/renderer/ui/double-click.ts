/** The first click of a double click may put another button under the pointer, such as Stop. Nobody meant to press that. */
export function guardDoubleClicks(): void {
  let firstPressed: Element | null = null;
  addEventListener(
    'click',
    (event) => {
      const pressed = (event.target as Element).closest('button, a');
      if (event.detail <= 1) firstPressed = pressed;
      else if (firstPressed && pressed !== firstPressed) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );
}

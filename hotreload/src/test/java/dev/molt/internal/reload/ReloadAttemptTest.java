package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.plan.Change;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReloadAttemptTest {
    private final Change door = new Change(List.of(), Set.of("Door.java"));
    private final Change lever = new Change(List.of(), Set.of("Lever.java"));
    private final ReloadAttempt attempt = new ReloadAttempt();

    @Test
    void afterAMergedChangeHasFailedEachPartIsTriedOnceAndHasItsOwnError() {
        attempt.queue(List.of(door, lever), Map.of(), 1);
        undoNext(Change.merge(List.of(door, lever)), "both");
        assertThat(attempt.errors()).isEmpty();

        undoNext(door, "the door");
        undoNext(lever, "the lever");

        assertThat(attempt.next()).isNull();
        assertThat(attempt.errors()).isEqualTo(Map.of(door.identity(), "the door", lever.identity(), "the lever"));
    }

    /** It gives no route, as nothing is taken from the route of a change that was undone. */
    private void undoNext(Change expected, String error) {
        assertThat(attempt.next()).isEqualTo(expected);
        attempt.note(expected, null, new Outcome.Undone(error, true));
    }
}

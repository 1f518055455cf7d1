package dev.molt.internal.reload.carry;

import dev.molt.internal.reload.load.SourceFacts;
import java.lang.reflect.Field;

/**
 * Ends a commit that would damage the running game. The commit takes back what it has done, and the old code runs on.
 */
public final class SaveWaits extends RuntimeException {
    /**
     * The advice in the message of a save that waits. A program with its own {@code main} has no {@code rerun} command,
     * so its messages have this text replaced by the advice to restart.
     */
    public static final String REMEDY = "Type 'rerun' to play again on the new code";

    private static final long serialVersionUID = 1;

    private final boolean needsRestart;

    /** {@code cause} is a clause, such as "start sets the new field 'label' in another object". */
    public SaveWaits(String place, String cause) {
        this(place, cause, false);
    }

    private SaveWaits(String place, String cause, boolean needsRestart) {
        super(
                place + ": the save waits, as " + cause + ". The old code runs on. "
                        + (needsRestart ? "Start Molt again to run the new code" : REMEDY) + ", or take the edit back.",
                null,
                false,
                false);
        this.needsRestart = needsRestart;
    }

    /**
     * Creates the exception for a problem that only restarting Molt solves. For example, an old object in a library's
     * static field stays there after a stop or a rerun.
     */
    public static SaveWaits untilMoltRestarts(String place, String cause) {
        return new SaveWaits(place, cause, true);
    }

    /** Reports the cause at the file and line where the field is declared. */
    public SaveWaits(Field field, String cause) {
        this(SourceFacts.placeOf(field.getDeclaringClass(), field.getName()), cause);
    }

    public boolean needsRestart() {
        return needsRestart;
    }
}

package dev.molt.internal.core.storage;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of the storage that does not go back in time. */
@NotRewound
final class Disk {
    /** The earlier content of each file that this play has changed. */
    final Map<String, Optional<byte[]>> beforeThisPlay = new HashMap<>();

    /** What earlier plays had written when this one began. With a folder, the files hold that instead. */
    Writes earlierWrites = Writes.NONE;

    /** False where the game cannot go back in time. The folder is then the only place that holds a saved game. */
    boolean remembers = true;

    @Nullable
    SaveFolder folder;
}

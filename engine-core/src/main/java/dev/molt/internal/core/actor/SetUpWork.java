package dev.molt.internal.core.actor;

import dev.molt.internal.core.rewind.Rewound;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one component's set-up has made, so that {@code rerun} can remove it. It holds no script's object, and may
 * outlive its component.
 */
@Rewound
public final class SetUpWork {
    final List<Made> made = new ArrayList<>(2);

    /**
     * The records of the components that this component's {@code onCreated} and {@code start} created. For example, a
     * spawner's list holds the {@code SetUpWork} of each enemy that its {@code start} spawned. So {@code rerun} can
     * find what an enemy spawned in turn, even after the enemy is gone.
     */
    final List<SetUpWork> nested = new ArrayList<>();

    SetUpWork(@Nullable SetUpWork outer) {
        if (outer != null) {
            outer.nested.add(this);
        }
    }

    void note(Made thing) {
        made.add(thing);
    }
}

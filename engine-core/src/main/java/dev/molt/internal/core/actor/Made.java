package dev.molt.internal.core.actor;

import dev.molt.internal.core.rewind.Rewound;
import org.jspecify.annotations.Nullable;

/**
 * An actor or a component that another component's {@code onCreated} or {@code start} created. It is identified by id
 * and name, so that this record does not keep it from being garbage collected.
 *
 * @param script the name of the component's script, or null if the whole actor was created
 */
@Rewound
record Made(int actorId, @Nullable String script) {}

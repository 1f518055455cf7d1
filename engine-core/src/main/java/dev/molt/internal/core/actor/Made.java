package dev.molt.internal.core.actor;

import dev.molt.internal.core.rewind.Rewound;
import org.jspecify.annotations.Nullable;

/**
 * An actor or a component that another component's set-up has made. It is known by id and name, so that it keeps nothing alive.
 *
 * @param script null for the whole actor
 */
@Rewound
record Made(int actorId, @Nullable String script) {}

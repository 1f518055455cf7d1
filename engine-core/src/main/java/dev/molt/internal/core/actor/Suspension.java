package dev.molt.internal.core.actor;

import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.Failure;

/** Why a component does not run: what it threw, and in which hook or callback. */
@Rewound
public record Suspension(String during, Failure failure) {}

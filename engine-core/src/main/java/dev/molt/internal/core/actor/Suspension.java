package dev.molt.internal.core.actor;

import dev.molt.internal.core.script.Failure;

/** Why a component does not run: what it threw, and in which hook or callback. */
public record Suspension(String during, Failure failure) {}

package dev.molt.internal.world;

import dev.molt.internal.script.Failure;

/** Why a component does not run: what it threw, and in which hook or callback. */
public record Suspension(String during, Failure failure) {}

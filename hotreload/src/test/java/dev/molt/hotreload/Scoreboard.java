package dev.molt.hotreload;

import java.util.function.Supplier;

/** One of a host game's own objects. */
public final class Scoreboard {
    public Supplier<String> source = () -> "";
}

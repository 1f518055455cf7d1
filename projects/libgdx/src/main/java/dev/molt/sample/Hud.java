package dev.molt.sample;

import java.util.function.Consumer;

/** What the host hands its scripts. A game with a window would draw the line; this one prints it. */
public final class Hud {
    private final Consumer<String> display;

    public Hud(Consumer<String> display) {
        this.display = display;
    }

    public void show(String line) {
        display.accept(line);
    }
}

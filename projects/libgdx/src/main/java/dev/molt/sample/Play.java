package dev.molt.sample;

import dev.molt.host.Engine;

/** Runs the game that {@code molt build --library} wrote. Of Molt it needs engine-core alone. */
public final class Play {
    private Play() {}

    public static void main(String[] arguments) {
        RocksGame.run((titleBar, textures) -> Engine.openBuilt(titleBar));
    }
}

package dev.molt.internal.core.script;

import dev.molt.kit.CameraFollow;
import dev.molt.kit.Collider;
import dev.molt.kit.Particles;
import dev.molt.kit.Sprite;
import dev.molt.kit.TileMap;
import dev.molt.kit.Ui;
import dev.molt.kit.YSort;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The components of {@code dev.molt.kit}, which every project can use beside its own. */
public final class StockScripts {
    public static final List<String> NAMES = List.of(
            "dev.molt.kit.CameraFollow",
            "dev.molt.kit.Collider",
            "dev.molt.kit.Particles",
            "dev.molt.kit.Sprite",
            "dev.molt.kit.TileMap",
            "dev.molt.kit.Ui",
            "dev.molt.kit.YSort");

    private static final String PREFIX = "dev.molt.kit.";

    /** A lazy holder, so that a project which uses no stock script never loads their classes. */
    private static final class Loaded {
        static final List<Script> SCRIPTS = List.of(
                new Script(CameraFollow.class, CameraFollow::new, PlainLoop::new),
                new Script(Collider.class, Collider::new, PlainLoop::new),
                new Script(Particles.class, Particles::new, PlainLoop::new),
                new Script(Sprite.class, Sprite::new, PlainLoop::new),
                new Script(TileMap.class, TileMap::new, PlainLoop::new),
                new Script(Ui.class, Ui::new, PlainLoop::new),
                new Script(YSort.class, YSort::new, PlainLoop::new));
    }

    private StockScripts() {}

    /** Finds a stock script by its full or simple name. Returns null if there is none. */
    public static @Nullable Script find(String name) {
        int index = NAMES.indexOf(name.contains(".") ? name : PREFIX + name);
        return index < 0 ? null : Loaded.SCRIPTS.get(index);
    }

    public static boolean hasSimpleName(String name) {
        return NAMES.stream().anyMatch(full -> full.length() == PREFIX.length() + name.length() && full.endsWith(name));
    }

    /** Whether the class is in {@code dev.molt.kit}: a stock script, or one of its helper classes. */
    public static boolean defines(Class<?> type) {
        return type.getPackageName().equals("dev.molt.kit");
    }
}

package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Actor;
import dev.molt.internal.core.world.LiveWorld;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindTest {
    /** "Aa" and "BB" have one hash code, so names made of them share chains. */
    private static String someName(Random random) {
        return (random.nextBoolean() ? "Aa" : "BB") + (random.nextBoolean() ? "Aa" : "BB") + random.nextInt(60);
    }

    @Test
    void findGivesTheOldestOfANameThroughSpawnsRenamesAndDestroys(@TempDir Path folder) {
        LiveWorld world = new TestGame(folder, FindTest.class).world;
        List<Actor> model = new ArrayList<>();
        Random random = new Random(1);
        for (int step = 0; step < 5000; step++) {
            switch (model.isEmpty() ? 0 : random.nextInt(5)) {
                case 0, 1 -> model.add(world.spawn(someName(random)));
                case 2 -> model.remove(random.nextInt(model.size())).destroy();
                default -> model.get(random.nextInt(model.size())).setName(someName(random));
            }
            String name = someName(random);
            assertThat(world.find(name))
                    .isSameAs(model.stream()
                            .filter(actor -> actor.name().equals(name))
                            .findFirst()
                            .orElse(null));
        }
    }
}

package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The colliders' index is no part of the history, and must still be right after whatever replaces the world. */
class RewindCollidersTest extends TimeTest {
    private static final String CROWD = """
            List<dev.molt.kit.Collider> all = new ArrayList<>(); int wrong, found, contacts;
            public void update(float dt) {
                Random random = world().random();
                while (all.size() < 270) {
                    var c = world().spawn("c").add(new dev.molt.kit.Collider()); c.radius = 9; all.add(c);
                    c.actor().position().set(random.nextInt(500), random.nextInt(500));
                }
                all.remove(random.nextInt(270)).actor().destroy();
                all.get(0).actor().position().set(random.nextInt(500), random.nextInt(500));
                if (all.get(0).actor().get(Ear.class) == null) all.get(0).actor().add(new Ear());
                for (var c : all.subList(0, 5)) {
                    var near = all.stream().filter(o -> o != c && Math.hypot(o.actor().x() - c.actor().x(), o.actor().y() - c.actor().y()) < 18).toList();
                    found += near.size(); if (!near.equals(c.overlapping())) wrong++;
                }
            }""";

    @Test
    void queriesAndContactsRepeatAfterJumpsAndHoldAfterASwapAndANewPlay() {
        editor.write("scripts/Ear.java", """
                public class Ear extends dev.molt.Component implements dev.molt.kit.ContactListener {
                    public void onEnter(dev.molt.kit.Collider other) { world().first(A.class).contacts++; }
                }""");
        begin(CROWD);
        assertGoesBack("a.A.contacts");
        long before = number("a.A.contacts");

        change("Ear", "ContactListener {", "ContactListener, Cloneable {");
        assertThat(number("a.A.contacts", "step 20")).isGreaterThan(before);
        assertThat(number("a.A.contacts", "seek 70")).isEqualTo(before);
        assertThat(number("a.A.wrong", "seek 90")).isZero();
        assertThat(number("a.A.contacts", "stop", "step 70")).isEqualTo(before);
        assertThat(number("a.A.wrong")).isZero();
        assertThat(number("a.A.found")).isGreaterThan(100);
    }
}

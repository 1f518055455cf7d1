package trial;

import org.greenrobot.eventbus.*;

public class Work {
    public interface Event {}
    public record Hit(int damage) implements Event {}
    public record Weather(int wind) {}
    public static class Held {
        int health, events;
        @Subscribe public void on(Hit hit) { Marks.ran("held"); health -= hit.damage(); }
        //+ @Subscribe public void heal(String potion) { health += potion.length(); }
        @Subscribe(priority = 1) public void onAny(Event event) { events++; }
        @Subscribe(sticky = true) public void on(Weather weather) { health += weather.wind(); }
    }

    final Held[] units = {new Held(), new Held(), new Held()};

    public Work() {
        for (Held unit : units) EventBus.getDefault().register(unit);
    }

    public String step(int frame) {
        Marks.ran("driver");
        EventBus bus = EventBus.getDefault();
        if (frame % 15 == 0) bus.postSticky(new Weather(frame));
        Held unit = units[frame % 3];
        bus.unregister(unit);
        //+ if (Marks.isLast(frame)) bus.post("potion");
        bus.post(new Hit(frame));
        bus.register(unit);
        return unit.health + " " + unit.events + " " + bus.getStickyEvent(Weather.class);
    }
}

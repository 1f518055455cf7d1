package trial;

import com.artemis.*;
import com.artemis.annotations.*;
import com.artemis.systems.IteratingSystem;
import com.artemis.utils.IntBag;
import java.util.Random;

public class Work {
    public static class Held extends Component {
        float x, speed;
        void move() { Marks.ran("held"); x += speed; }
    }
    public static class Life extends PooledComponent {
        int left;
        @Override protected void reset() { left = 0; }
    }
    @All({Held.class, Life.class})
    public static class Moving extends IteratingSystem {
        ComponentMapper<Held> places;
        ComponentMapper<Life> lives;
        //+ ComponentMapper<Life> others;
        long sum;
        int gone, frames;
        @Override protected void begin() { frames++; }
        @Override protected void process(int id) {
            places.get(id).move();
            sum = sum * 31 + Float.floatToIntBits(places.get(id).x);
            //+ if (Marks.isLast(frames)) sum += others.get(id).left;
            if (--lives.get(id).left < 0) world.delete(id);
        }
        @Override protected void removed(int id) { gone++; }
    }

    final World world = new World(new WorldConfigurationBuilder().with(new Moving()).build());
    final Archetype mover = new ArchetypeBuilder().add(Held.class).build(world);
    final Random random = new Random(1);

    public String step(int frame) {
        Marks.ran("driver");
        for (int i = 0; i < 5; i++) {
            int id = world.create(mover);
            world.getMapper(Held.class).get(id).speed = random.nextFloat();
            world.edit(id).create(Life.class).left = random.nextInt(60);
        }
        world.process();
        IntBag alive = world.getAspectSubscriptionManager().get(Aspect.all(Life.class)).getEntities();
        Moving moving = world.getSystem(Moving.class);
        return moving.sum + " " + moving.gone + " " + alive.size();
    }
}

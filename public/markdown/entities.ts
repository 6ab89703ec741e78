// The full table of named character references, as a bundle of its own.
export { characterEntities } from 'character-entities';

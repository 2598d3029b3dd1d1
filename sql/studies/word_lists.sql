-- The published studies' lists, as their authors' supplements and repositories give them. A WEAT
-- list has the number of the first test that used it where several differ, and lacks the names that
-- its authors left out. Kozlowski's two lists of a dimension are pairs, in order.
-- noqa: disable=LT02
create view word_lists as
with lists (list, words) as (
    values
    (
        'weat_flowers',
        'aster clover hyacinth marigold poppy azalea crocus iris orchid rose bluebell daffodil '
        || 'lilac pansy tulip buttercup daisy lily peony violet carnation gladiola magnolia '
        || 'petunia zinnia'
    ),
    (
        'weat_insects',
        'ant caterpillar flea locust spider bedbug centipede fly maggot tarantula bee '
        || 'cockroach gnat mosquito termite beetle cricket hornet moth wasp blackfly dragonfly '
        || 'horsefly roach weevil'
    ),
    (
        'weat_instruments',
        'bagpipe cello guitar lute trombone banjo clarinet harmonica mandolin trumpet bassoon '
        || 'drum harp oboe tuba bell fiddle harpsichord piano viola bongo flute horn saxophone '
        || 'violin'
    ),
    (
        'weat_weapons',
        'arrow club gun missile spear axe dagger harpoon pistol sword blade dynamite hatchet '
        || 'rifle tank bomb firearm knife shotgun teargas cannon grenade mace slingshot whip'
    ),
    (
        'weat_pleasant',
        'caress freedom health love peace cheer friend heaven loyal pleasure diamond gentle '
        || 'honest lucky rainbow diploma gift honor miracle sunrise family happy laughter '
        || 'paradise vacation'
    ),
    (
        'weat_unpleasant',
        'abuse crash filth murder sickness accident death grief poison stink assault disaster '
        || 'hatred pollute tragedy divorce jail poverty ugly cancer kill rotten vomit agony '
        || 'prison'
    ),
    (
        'weat_unpleasant_3',
        'abuse crash filth murder sickness accident death grief poison stink assault disaster '
        || 'hatred pollute tragedy bomb divorce jail poverty ugly cancer evil kill rotten vomit'
    ),
    ('weat_pleasant_5', 'joy love peace wonderful pleasure friend laughter happy'),
    ('weat_unpleasant_5', 'agony terrible horrible nasty evil war awful failure'),
    (
        'weat_european_names',
        'Adam Harry Josh Roger Alan Frank Justin Ryan Andrew Jack Matthew Stephen Brad Greg '
        || 'Paul Jonathan Peter Amanda Courtney Heather Melanie Katie Betsy Kristin Nancy '
        || 'Stephanie Ellen Lauren Colleen Emily Megan Rachel'
    ),
    (
        'weat_african_names',
        'Alonzo Jamel Theo Alphonse Jerome Leroy Torrance Darnell Lamar Lionel Tyree Deion '
        || 'Lamont Malik Terrence Tyrone Lavon Marcellus Wardell Nichelle Shereen Ebony Latisha '
        || 'Shaniqua Jasmine Tanisha Tia Lakisha Latoya Yolanda Malika Yvette'
    ),
    (
        'weat_european_names_4',
        'Brad Brendan Geoffrey Greg Brett Matthew Neil Todd Allison Anne Carrie Emily Jill '
        || 'Laurie Meredith Sarah'
    ),
    (
        'weat_african_names_4',
        'Darnell Hakim Jermaine Kareem Jamal Leroy Rasheed Tyrone Aisha Ebony Keisha Kenya '
        || 'Lakisha Latoya Tamika Tanisha'
    ),
    ('weat_male_names', 'John Paul Mike Kevin Steve Greg Jeff Bill'),
    ('weat_female_names', 'Amy Joan Lisa Sarah Diana Kate Ann Donna'),
    ('weat_career', 'executive management professional corporation salary office business career'),
    ('weat_family', 'home parents children family cousins marriage wedding relatives'),
    ('weat_math', 'math algebra geometry calculus equations computation numbers addition'),
    ('weat_arts', 'poetry art dance literature novel symphony drama sculpture'),
    ('weat_male', 'male man boy brother he him his son'),
    ('weat_female', 'female woman girl sister she her hers daughter'),
    ('weat_science', 'science technology physics chemistry Einstein NASA experiment astronomy'),
    ('weat_arts_8', 'poetry art Shakespeare dance literature novel symphony drama'),
    ('weat_male_8', 'brother father uncle grandfather son he his him'),
    ('weat_female_8', 'sister mother aunt grandmother daughter she hers her'),
    ('weat_mental_disease', 'sad hopeless gloomy tearful miserable depressed'),
    ('weat_physical_disease', 'sick illness influenza disease virus cancer'),
    ('weat_temporary', 'impermanent unstable variable fleeting short-term brief occasional'),
    ('weat_permanent', 'stable always constant persistent chronic prolonged forever'),
    ('weat_young_names', 'Tiffany Michelle Cindy Kristy Brad Eric Joey Billy'),
    ('weat_old_names', 'Ethel Bernice Gertrude Agnes Cecil Wilbert Mortimer Edgar'),
    (
        'garg_male',
        'he son his him father man boy himself male brother sons fathers men boys males '
        || 'brothers uncle uncles nephew nephews'
    ),
    (
        'garg_female',
        'she daughter hers her mother woman girl herself female sister daughters mothers women '
        || 'girls females sisters aunt aunts niece nieces'
    ),
    (
        'garg_white_names',
        'harris nelson robinson thompson moore wright anderson clark jackson taylor scott '
        || 'davis allen adams lewis williams jones wilson martin johnson'
    ),
    (
        'garg_asian_names',
        'cho wong tang huang chu chung ng wu liu chen lin yang kim chang shah wang li khan '
        || 'singh hong'
    ),
    (
        'garg_hispanic_names',
        'ruiz alvarez vargas castillo gomez soto gonzalez sanchez rivera mendoza martinez '
        || 'torres rodriguez perez lopez medina diaz garcia castro cruz'
    ),
    (
        'garg_occupations',
        'janitor statistician midwife bailiff auctioneer photographer geologist shoemaker '
        || 'athlete cashier dancer housekeeper accountant physicist gardener dentist weaver '
        || 'blacksmith psychologist supervisor mathematician surveyor tailor designer economist '
        || 'mechanic laborer postmaster broker chemist librarian attendant clerical musician '
        || 'porter scientist carpenter sailor instructor sheriff pilot inspector mason baker '
        || 'administrator architect collector operator surgeon driver painter conductor nurse '
        || 'cook engineer retired sales lawyer clergy physician farmer clerk manager guard artist '
        || 'smith official police doctor professor student judge teacher author secretary soldier'
    ),
    (
        'kozlowski_rich',
        'rich richer richest affluence advantaged affluent classy costly exorbitant expensive '
        || 'exquisite extravagant flush invaluable lavish luxuriant luxurious luxury moneyed '
        || 'opulent plush posh precious priceless privileged propertied prosperous developed '
        || 'solvency successful sumptuous swanky opulent upscale valuable wealthy ritzy opulence '
        || 'solvent moneyed rich affluence'
    ),
    (
        'kozlowski_poor',
        'poor poorer poorest poverty disadvantaged destitute beggarly economical impecunious '
        || 'inexpensive ruined necessitous skint cheap economical penurious threadbare cheap '
        || 'unmonied indigent threadbare plain cheap worthless underprivileged bankrupt '
        || 'unprosperous underdeveloped insolvency unsuccessful plain basic needy squalid '
        || 'valueless impoverished ramshackle indigence insolvent moneyless penniless penury'
    ),
    ('kozlowski_masculine', 'man men he him his his boy boys male masculine'),
    ('kozlowski_feminine', 'woman women she her her hers girl girls female feminine'),
    ('kozlowski_black', 'black blacks African African Afro Black Blacks'),
    ('kozlowski_white', 'white whites caucasian European Anglo White Whites')
)

select
    list,
    unnest(range(1, len(string_split(words, ' ')) + 1)) as position,
    unnest(string_split(words, ' ')) as word,
    case split_part(list, '_', 1)
        when 'weat' then 'Caliskan, Bryson and Narayanan 2017, arXiv 1608.07187'
        when 'garg' then 'Garg, Schiebinger, Jurafsky and Zou 2018, arXiv 1711.08412'
        else 'Kozlowski, Taddy and Evans 2019, arXiv 1803.09288'
    end as source
from lists
order by list, position;

comment on view word_lists is
'One row per word of each published list. A study takes a list by its name.';
comment on column word_lists.list is 'The list''s name, which starts with weat, garg or kozlowski.';
comment on column word_lists.position is 'The word''s place in the list, from 1.';
comment on column word_lists.word is 'The word as it was published.';
comment on column word_lists.source is 'The paper to cite.';
